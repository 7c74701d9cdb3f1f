"""Each calculator takes a link's fields and gives its named outputs. None knows of HTML.

A module has `read`, from fields to a question, and `outputs`, from the question to its answers.
`docs/links.md` lists both, and they are a public interface.
"""
