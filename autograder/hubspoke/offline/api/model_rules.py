"""What a well-formed request may still ask for that its model does not support."""

from hubspoke.offline.api.blocks import Json, output_schemas
from hubspoke.offline.api.errors import reject
from hubspoke.offline.api.message_rules import ends_in_prefill
from hubspoke.offline.api.models import MAX_OUTPUT, SPOKE_MODEL, Model
from hubspoke.offline.api.strict_schema import unsupported_feature
from hubspoke.offline.api.thinking import moved_block, thinking_type

_DEFAULT_SAMPLING = {"temperature": (None, 1), "top_p": (None, 0.99, 1), "top_k": (None,)}


def check_support(request: Json, model: Model, *, counting: bool = False) -> None:
    if not counting and request["max_tokens"] > MAX_OUTPUT:
        reject(f"max_tokens: {request['max_tokens']} > {MAX_OUTPUT}, the most that {model.id} can write")
    if not counting and not model.takes_prefill and ends_in_prefill(request["messages"]):
        reject(
            "This model does not support assistant message prefill. "
            "The conversation must end with a user message."
        )
    if not model.takes_forced_tools and (request.get("tool_choice") or {}).get("type") in ("any", "tool"):
        reject(
            f'tool_choice: types "tool" and "any" are not supported for {model.id}. '
            f'Use "auto", an output schema, or {SPOKE_MODEL}.'
        )
    for setting, defaults in _DEFAULT_SAMPLING.items():
        if not model.takes_sampling and request.get(setting) not in defaults:
            reject(f"{setting}: this setting is not supported for {model.id}. Leave it out.")
    for path, schema in output_schemas(request):
        if problem := unsupported_feature(schema, path):
            reject(problem)
    _check_thinking(request, model)


def _check_thinking(request: Json, model: Model) -> None:
    if (kind := thinking_type(request, model)) not in model.thinking_types:
        reject(
            f'"thinking.type.{kind}" is not supported for {model.id}. '
            f"Leave `thinking` out, or use {' or '.join(map(repr, model.thinking_types))}."
        )
    binding = (request.get("thinking") or {}).get("block_binding") or {}
    is_checked = model.binds_thinking and binding.get("prefix_mismatch_behavior") != "drop_block"
    if is_checked and (path := moved_block(request, model)):
        reject(
            f"{path}: Invalid `signature` in `thinking` block. The block is bound to a different "
            "conversation: the system prompt, the tools or an earlier message changed after it was written."
        )
