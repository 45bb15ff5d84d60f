"""Asks a language model where the code falls short of the spec or the intent. It can only add warnings."""

import os
import re
from collections.abc import Collection
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from scorecard.config import Llm
from scorecard.engines.llm.client import ModelError, complete
from scorecard.engines.llm.prompt import INSTRUCTIONS, Prompt, build_prompt
from scorecard.engines.secrets import Masker
from scorecard.engines.subject import Subject
from scorecard.model import Check, Finding
from scorecard.rules import finding, unavailable
from scorecard.run.stop import Stop

_DEFAULTS = {
    None: Llm(endpoint="http://127.0.0.1:11434/v1", model="qwen2.5-coder"),
    "xai": Llm(endpoint="https://api.x.ai/v1", model="grok-4.5", api_key_env="XAI_API_KEY"),
}
_MOST_GAPS = 5
_MOST_CHARACTERS = 200
_MOST_TOKENS = 2000
_THINKING = re.compile(r"<think>.*?</think>", re.DOTALL)


class _Gap(Struct, frozen=True):
    requirement: Annotated[str, Meta(min_length=1)]
    problem: str
    file: str | None = None


class _Answer(Struct):
    gaps: list[_Gap]


def review(subject: Subject, secrets: Collection[str], stop: Stop) -> Check:
    if not (subject.brief.spec or subject.brief.intent):
        return unavailable("llm", "there is nothing to review the code against", "Give --spec or --intent.")
    settings = _with_defaults(subject.config.llm)
    key = os.environ.get(settings.api_key_env or "", "").strip()
    if settings.api_key_env and not key:
        return unavailable("llm", f"{settings.api_key_env} is not set", "Set it to the provider's API key.")
    masker = Masker([*secrets, *filter(None, [key])], os.environ)
    prompt = build_prompt(subject, masker)
    if not prompt.files:
        return Check("llm", "skipped", "no code to review")
    try:
        with stop.child(settings.timeout_seconds) as limit:
            gaps = _gaps(masker.text(complete(str(settings.endpoint), key, _request(settings, prompt), limit)))
    except ModelError as error:
        return unavailable("llm", masker.text(str(error)), error.fix)
    return Check("llm", findings=tuple(_finding(gap, prompt) for gap in gaps))


def _with_defaults(settings: Llm) -> Llm:
    """A provider's key goes only to that provider's endpoint, unless it is named as well."""
    defaults = _DEFAULTS[settings.provider]
    endpoint = settings.endpoint or defaults.endpoint
    key = settings.api_key_env or (defaults.api_key_env if endpoint == defaults.endpoint else None)
    return msgspec.structs.replace(settings, endpoint=endpoint, model=settings.model or defaults.model, api_key_env=key)


def _request(settings: Llm, prompt: Prompt) -> dict[str, Any]:
    """Servers that enforce the schema keep a small model from rambling until it is cut off."""
    fields = {name: {"type": "string", "maxLength": _MOST_CHARACTERS} for name in _Gap.__struct_fields__}
    gaps = {"type": "array", "maxItems": _MOST_GAPS, "items": _object(fields)}
    return {
        "model": settings.model,
        "messages": [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": prompt.text}],
        "stream": False,
        "temperature": 0,
        "seed": 0,
        "max_tokens": _MOST_TOKENS,
        "response_format": {"type": "json_schema", "json_schema": {"name": "gaps", "schema": _object({"gaps": gaps})}},
    }


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _gaps(content: str) -> list[_Gap]:
    text = _THINKING.sub("", content)
    try:
        answer = msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1], type=_Answer)
    except msgspec.DecodeError as error:
        raise ModelError(f"the answer is not the JSON that was asked for ({error})") from None
    return list(dict.fromkeys(answer.gaps))[:_MOST_GAPS]


def _finding(gap: _Gap, prompt: Prompt) -> Finding:
    caveat = "" if prompt.whole else " (the model saw only part; llm.max_prompt_chars raises that)"
    message = f"{gap.requirement[:_MOST_CHARACTERS]}: {gap.problem[:_MOST_CHARACTERS]}{caveat}"
    return finding("spec.llm_gap", message, file=gap.file if gap.file in prompt.files else None)
