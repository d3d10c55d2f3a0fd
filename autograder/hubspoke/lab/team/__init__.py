"""An agent team on threads: its task list and mailbox, its loop, and a way to force a race."""
