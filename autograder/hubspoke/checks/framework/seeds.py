"""The seed that an exercise's judges get."""

from hashlib import sha256

from hubspoke.course.outline import Exercise


def seed_for(exercise: Exercise, class_seed: int) -> int:
    """The code under test sees its scenario and can repeat it in feedback, so that must tell nothing more."""
    digest = sha256(f"{class_seed} {exercise.name}".encode()).digest()
    return class_seed and 1 + int.from_bytes(digest) % 10**9
