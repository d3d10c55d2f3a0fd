"""Exam-style questions: their format, and the forms that ask them."""
