"""The form that a reply is asked for in, however it is stated. Forms know nothing of jobs."""
