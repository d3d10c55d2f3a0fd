"""What the model has to say for each job, before any form is given to it."""
