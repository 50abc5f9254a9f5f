"""Spares typer the validation that cannot fail. It validates with pydantic, whose import would be a
third of most runs."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any


def skip_needless_validation(command: Any) -> Any:
    for parameter in command.params:
        _spared(parameter)
    help_option = command.get_help_option
    command.get_help_option = cache(lambda context: _spared(help_option(context)))
    for each in getattr(command, "commands", {}).values():
        skip_needless_validation(each)
    return command


def _spared(parameter: Any) -> Any:
    parameter.process_value = partial(_value_of, parameter, parameter.process_value)
    return parameter


def _value_of(parameter: Any, validate: Callable[[Any, Any], Any], context: Any, value: Any) -> Any:
    if value is None or value in ((), []):
        is_many = parameter.multiple or parameter.nargs == -1
        return validate(context, value) if parameter.required else () if is_many else None
    kind = parameter.type_descriptor.annotation
    is_default = type(value) in (int, str) and value == parameter.default
    # Pydantic is what refuses an argument that is not Unicode.
    is_text = kind in (str, list[str]) and "".join(value).isprintable()
    return value if (is_default or is_text) and not parameter.callback else validate(context, value)
