import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from scorecard.config import Llm
from scorecard.engines.llm import _with_defaults
from support import commands, token

GAP = {"requirement": "refunds", "problem": "never stored", "file": "pay.py"}


def completion(content, finish_reason="stop"):
    return json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]})


@pytest.fixture
def review(tree):
    """Runs a review against a server that gives one answer; None never answers."""
    requests, reply, done = [], [], threading.Event()

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            requests.append((self.path, self.headers["Authorization"], body))
            status, text = reply
            if text is None:
                done.wait()
                return
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(text.encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def review(status, text, settings="", **env):
        reply[:] = status, text
        endpoint = f'[llm]\nendpoint = "http://127.0.0.1:{server.server_port}/v1"\n'
        tree.commit(commands(endpoint + settings) | {"old.py": "UNTOUCHED = 1\n"})
        tree.write({"pay.py": f"GATEWAY = '{token()}'  # sc:allow\n", "notes.env": "PRIVATE=1\n"})
        return tree.analyze("--diff", "--llm", "on", "--intent", "add refunds", **env), requests

    yield review
    done.set()
    server.shutdown()
    server.server_close()


def test_gaps_are_warnings_and_the_model_sees_only_masked_changed_code(review):
    answer = f"<think>{{hm}}</think>```json\n{json.dumps({'gaps': [GAP, GAP, GAP | {'file': '/etc/x'}]})}\n```"
    run, [(path, key, body)] = review(200, completion(answer), XAI_API_KEY=token("", 30))
    assert (run.code, run.card["intent"], path, key) == (0, "add refunds", "/v1/chat/completions", None)
    assert [(f["file"], f["severity"]) for f in run.found("spec.llm_gap")] == [(None, "warning"), ("pay.py", "warning")]
    seen = [word in body for word in ("add refunds", "GATEWAY", token(), "UNTOUCHED", "PRIVATE")]
    assert seen == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("status", "text", "cause"),
    [
        (200, None, "in time"),
        (404, '{"error": {"message": "no such model"}}', "no such model"),
        (400, '{"error": {"message": "request (5632 tokens) exceeds the available context size"}}', "Lower llm.max_"),
        (401, '{"error": {"message": "Invalid API Key"}}', "llm.api_key_env"),
        (307, "", "307"),
        (200, "<html>", "not a chat completion"),
        (200, completion('{"gaps": [1]}'), "not the JSON"),
        (200, completion('{"gaps": []}', "length"), "cut off"),
        (200, completion("x" * 1_100_000), "1 MiB"),
    ],
    ids=["slow", "error", "small context", "wrong key", "redirect", "broken", "wrong shape", "cut off", "too long"],
)
def test_a_model_that_fails_changes_no_verdict(review, status, text, cause):
    run, requests = review(status, text, "timeout_seconds = 1\n" if text is None else "")
    (finding,) = run.found("engine.unavailable")
    said = finding["message"] + finding["suggested_action"]
    assert (run.code, "llm" in run.card["engines_skipped"], cause in said) == (0, True, True)
    assert len(requests) <= 1


def test_a_named_key_is_sent_and_never_shown(review):
    key = token("", 30)
    run, [(_, header, _)] = review(401, json.dumps({"error": f"bad {key}"}), 'api_key_env = "MINE"\n', MINE=key)
    assert (header, key in run.out) == (f"Bearer {key}", False)


def test_a_providers_key_goes_only_to_that_provider():
    assert _with_defaults(Llm(provider="xai")).api_key_env == "XAI_API_KEY"
    assert _with_defaults(Llm(provider="xai", endpoint="http://127.0.0.1:1/v1")).api_key_env is None
