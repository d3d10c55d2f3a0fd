"""A stand-in for the Messages API. It knows nothing of lessons or checks."""
