"""What learners look at. Plain HTML with inline styles, which an untrusted notebook keeps too."""
