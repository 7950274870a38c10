"""The one kind of error that reaches users as a message."""


class UserError(Exception):
    """A mistake that the user can mend. The message names the file, the place and the cure, in a line or two."""
