"""What has happened at a table, as typed data. `wording.events` puts it into English.

An event names a character by a `Mention`, and never within a text. To add one, define it in the
module for its subject, add it to that module's union, and word it in the module of the same name
in `wording/events`. Events are stored under the names of their classes and fields.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stormtable.game.events.kinds import Event as Event
else:

    class Event:
        """Stands for the union in annotations, so that a page defines only the events it uses."""
