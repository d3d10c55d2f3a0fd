"""What lesson 16 needs: sample files, the prices of a request, an evaluation set and full prompts."""
