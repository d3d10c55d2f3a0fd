"""The API's errors, in the API's shape."""

from typing import Any, NoReturn

_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    504: "timeout_error",
    529: "overloaded_error",
}


class ApiError(Exception):
    def __init__(self, status: int, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(f"{_TYPES[status]}: {message}")
        self.status = status
        self.error = {"type": _TYPES[status], "message": message} | ({"details": details} if details else {})

    def body(self, request_id: str) -> dict[str, Any]:
        return {"type": "error", "error": self.error, "request_id": request_id}


def reject(message: str) -> NoReturn:
    raise ApiError(400, message)
