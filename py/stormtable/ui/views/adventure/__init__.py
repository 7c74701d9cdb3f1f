"""Preparing an adventure: its list of scenes, and the editor of one."""
