import base64
import hmac
import json
import random
import re
import string
import subprocess
import sys

import pytest

from scorecard.engines.secrets import Masker, find
from scorecard.engines.secrets.catalog import FORMATS
from scorecard.engines.secrets.prefilter import formats_in
from support import REPOSITORY, token

ALPHABETS = {
    "a": string.ascii_letters + string.digits,
    "b": string.ascii_letters + string.digits + "+/",
    "u": string.ascii_letters + string.digits + "_-",
    "U": string.ascii_uppercase + "234567",
    "l": string.ascii_lowercase + string.digits,
    "h": "0123456789abcdef",
    "d": string.digits,
}
# `<a36>` is 36 random characters of alphabet `a`.
SHAPES = """
private_key Private-Lines: 2\\n<b64>\\n<b64>
age_secret_key AGE-SECRET-KEY-1<U58>
aws_access_key AKIA<U16>
aws_secret_key aws_secret_access_key = <b40>
aws_secret_key "SecretAccessKey": "<b40>
aws_secret_key AWS_SECRET_KEY: str = '<b40>
aws_bedrock_key ABSKQmVkcm9ja0FQSUtleS<b110>
google_api_key AIza<u35>
google_oauth_secret GOCSPX-<u28>
google_oauth_token ya29.<u160>
azure_storage_key AccountName=shop;AccountKey=<b86>==
azure_access_key SharedAccessKey=<b43>=
azure_client_secret AZURE_CLIENT_SECRET=<a3>8Q~<u34>
alibaba_access_key LTAI<a20>
digitalocean_token dop_v1_<h64>
cloudflare_token cfut_<a40><h8>
cloudflare_token CLOUDFLARE_API_TOKEN=<u40>
heroku_key HRKU-AA<u58>
fly_token FlyV1 fm2_<b300>
netlify_token nfp_<a36>
vercel_token vcp_<a56>
supabase_token sbp_<h40>
supabase_secret_key sb_secret_<a22>_<a8>
planetscale_token pscale_pw_<u43>
databricks_token dapi<h32>
tailscale_key tskey-auth-<a17>-<a33>
vault_token hvs.<u95>
terraform_token <a14>.atlasv1.<a67>
pulumi_token pul-<h40>
doppler_token dp.st.prd.<a43>
onepassword_token ops_eyJ<a400>
github_token ghp_<a36>
github_token ghs_<d6>_eyJ<u33>.eyJ<u300>.<u86>
github_token github_pat_<a22>_<a59>
gitlab_token glpat-<u20>
gitlab_token glpat-<u40>.01.<l9>
atlassian_token ATATT3<u177>=<U8>
npm_token npm_<a36>
npm_token :_authToken=<h8>-<h4>-<h4>-<h4>-<h12>
pypi_token pypi-AgEIcHlwaS5vcmc<u150>
rubygems_key rubygems_<h48>
nuget_key oy2<l43>
crates_token cio<a32>
docker_token dckr_pat_<u27>
artifactory_key AKCp<a69>
circleci_token CCIPAT_<a22>_<h40>
buildkite_token bkua_<h40>
sonar_token squ_<h40>
anthropic_key sk-ant-api03-<u93>AA
openrouter_key sk-or-v1-<h64>
openai_key sk-proj-<u74>T3BlbkFJ<u74>
openai_key sk-<a20>T3BlbkFJ<a20>
huggingface_token hf_<a34>
xai_key xai-<a80>
groq_key gsk_<a52>
perplexity_key pplx-<a48>
replicate_token r8_<a37>
langsmith_key lsv2_pt_<h32>_<h10>
pinecone_key pcsk_<a6>_<a63>
stripe_key sk_live_<a24>
stripe_key rk_live_<a99>
stripe_webhook_secret whsec_<a32>
square_token sq0atp-<u22>
shopify_token shpat_<h32>
braintree_token access_token$production$<l16>$<h32>
slack_token xoxb-<d12>-<d13>-<a24>
slack_token xapp-1-A<U10>-<d13>-<h64>
slack_webhook https://hooks.slack.com/services/T<U10>/B<U10>/<a24>
discord_webhook https://discord.com/api/webhooks/<d19>/<u68>
discord_token DISCORD_TOKEN=M<a25>.<u6>.<u38>
telegram_token https://api.telegram.org/bot<d10>:AA<u33>
twilio_key SK<h32>
twilio_token TWILIO_AUTH_TOKEN=<h32>
sendgrid_key SG.<u22>.<u43>
mailgun_key mailgun_api_key: key-<h32>
mailchimp_key MAILCHIMP_API_KEY=<h32>-us14
brevo_key xkeysib-<h64>-<a16>
datadog_key DD_API_KEY=<h32>
new_relic_key NRAK-<U27>
grafana_token glsa_<a32>_<h8>
grafana_token glc_eyJ<b120>
sentry_token sntryu_<h64>
sentry_token sntrys_eyJ<b130>_<b43>
linear_key lin_api_<a40>
notion_token ntn_<d11><a35>
figma_token figd_<u40>
postman_key PMAK-<h24>-<h34>
airtable_token pat<a14>.<h64>
jwt eyJ<u33>.eyJ<u70>.<u43>
url_password mongodb+srv://app:<a20>@cluster0.mongodb.net
"""
CASES = [line.split(" ", 1) for line in SHAPES.strip().splitlines()]
HEADER, FOOTER = (f"-----{edge} PRIVATE KEY-----" for edge in ("BEGIN", "END"))
KEY_LINES = [token("", 64, seed, ALPHABETS["b"]) for seed in range(5)] + ["Qw3rZ9k="]
KEY = "\n".join([HEADER, *KEY_LINES, FOOTER])
ENCODED_KEY = base64.b64encode(KEY.encode()).decode()


def fill(shape, choose):
    return re.sub(r"<(\w)(\d+)>", lambda part: "".join(choose(ALPHABETS[part[1]], int(part[2]))), shape)


def real(shape, seed=0):
    source = random.Random(seed)
    return fill(shape, lambda alphabet, length: source.choices(alphabet, k=length))


def kinds(text):
    return [match.kind for match in find(text)]


def test_every_format_has_a_case():
    assert {form for _, shape in CASES for form in formats_in((real(shape) + KEY + ENCODED_KEY).encode())} == set(
        FORMATS
    )
    assert len({kind for kind, _ in CASES}) >= 40


@pytest.mark.parametrize("kind, shape", CASES)
def test_a_format_is_found_and_masked(kind, shape):
    for seed in range(20):
        text = f"first\nx = '{real(shape, seed)}'\n"
        (match,) = find(text)
        assert (match.kind, match.line) == (kind, 2)
    assert match.value[-16:] not in Masker([], {}).text(text)


@pytest.mark.parametrize("kind, shape", CASES)
def test_a_stand_in_of_a_format_is_not_found(kind, shape):
    repeated = fill(shape, lambda alphabet, length: alphabet[0] * length).replace(":aaaa", ":your")
    too_short = fill(shape, lambda alphabet, length: token("", 3, length, alphabet))
    assert kinds(f"{repeated}\n{too_short}\n{real(shape)}  # sc:allow") == []


@pytest.mark.parametrize(
    "shape",
    [
        "AKIA" + "IOSFODNN7EXAMPLE",
        "aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCY" + "EXAMPLEKEY",
        "aws_secret_key = readTheSecondaryKeyFromTheVaultOnStartup",
        "ghp_" + "1234567890abcdefghijklmnopqrstuvwxyz",
        "ghp_" + "a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r8",
        "sk-proj-" + "your-key-<a40>",
        "sk_test_" + "4eC39HqLyjWDarjtT1zdp7dc",
        "task-<a48>",
        "npm_<a37>",
        "sha512-<a30>/AKIA<U16>+<a34>==",
        "https://b.s3.amazonaws.com/f?X-Amz-Credential=AKIA<U16>%2F20250101",
        "label:AA<u33>",
    ],
)
def test_look_alikes(shape):
    assert kinds(real(shape)) == []


@pytest.mark.parametrize("before", ["\\n", "%3D", "\x1b[31m", "é", "TOKEN_", "https://x-access-token:"])
def test_a_token_is_found_once_after_an_escape_or_a_name(before):
    assert kinds(f"{before}{token()}@github.com") == ["github_token"]


@pytest.mark.parametrize(
    "authority, found",
    [
        ("app:<a20>@localhost", True),
        (":<h32>@cache:6379", True),
        ("app:<a8>%40<a8>@db.example.com", True),
        ("app:Winter2024!@db.acme.io", True),
        ("admin:admin@db.acme.io", True),
        ("postgres:postgres@localhost:5432", False),
        ("guest:guest@rabbitmq", False),
        ("root:toor@127.0.0.1", False),
        ("root:toor@[::1]", False),
        ("user:password@db.acme.io", False),
        ("ann:seekret@db.acme.io", False),
        ("app:my_secret_123@db.acme.io", False),
        ("app:${DB_PW}@db.acme.io", False),
        ("app:$DB_PW@db.acme.io", False),
        ("app:{settings.pw}@db.acme.io", False),
        ("%s:%s@db.acme.io", False),
        ("{}:x-oauth-basic@github.com", False),
        ("app:****@db.acme.io", False),
        ("acme.io:8443?from=ann@acme.io", False),
        ("node:v20.1-rc2-b7-arm64@sha256:<h64>", False),
    ],
)
def test_passwords_in_urls(authority, found):
    assert kinds(f"scheme://{real(authority)}/path") == ["url_password"] * found


@pytest.mark.parametrize(
    "text",
    [
        KEY,
        KEY.replace("\n", "\r\n"),
        KEY.replace("\n", " "),
        KEY.replace("\n", "\n    # "),
        KEY.replace("\n", "\n// "),
        KEY.replace("\n", '\\n" +\n    "'),
        KEY.replace("\n", '");\n    key.append("'),
        KEY.replace("\n", "&#xA;"),
        KEY.replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n", 1),
        json.dumps({"private_key": KEY}),
        json.dumps(json.dumps({"private_key": KEY})),
        json.dumps(KEY).replace("/", "\\/"),
    ],
    ids=range(12),
)
def test_a_private_key_however_it_is_quoted(text):
    (match,) = find(text)
    assert (match.kind, match.line, match.value.replace("\\", "")) == ("private_key", 1, "".join(KEY_LINES))


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n...\n{FOOTER}",
        f"{HEADER}\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC...\n{FOOTER}",
        f"{HEADER}\n{'X' * 64}\n{'X' * 64}\n{FOOTER}",
        f"if text.startswith('{HEADER}'):\n    digest = '{KEY_LINES[0]}'",
        KEY.replace("PRIVATE", "PUBLIC"),
        KEY + '"""  # sc:allow',
        KEY.replace("\n", "  # sc:allow\n", 1),
    ],
    ids=range(7),
)
def test_a_header_without_a_key_or_with_a_waiver(text):
    assert kinds(text) == []


def test_a_private_key_in_base64():
    assert kinds(f"tls.key: {ENCODED_KEY}\nkind: Secret") == ["encoded_private_key"]
    assert kinds(base64.encodebytes(KEY.encode()).decode()) == ["encoded_private_key"]
    assert kinds(base64.b64encode(KEY.replace("PRIVATE KEY", "CERTIFICATE").encode()).decode()) == []


@pytest.mark.parametrize("key, found", [(b"secret", []), (token().encode(), ["jwt"])], ids=["tutorial", "own"])
def test_a_jwt_signed_with_a_tutorial_key_is_an_example(key, found):
    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    signed = encode(b'{"alg":"HS256"}') + b"." + encode(b'{"some":"payload"}')
    assert kinds((signed + b"." + encode(hmac.digest(key, signed, "sha256"))).decode()) == found


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_waiver_covers_only_its_line(newline):
    text = f"{token(seed=1)}\n{token(seed=2)} {token(seed=3)} // sc:allow\n{token(seed=4)}".replace("\n", newline)
    assert [(match.line, match.value) for match in find(text)] == [(1, token(seed=1)), (3, token(seed=4))]


CRAFTED = ["-eyJ", "-ghs_1_eyJ", f" {ENCODED_KEY[:14]}{'a1' * 20}", " Private-Lines: 2 Comment:", f" hf_{'Abcd' * 8}A1"]


@pytest.mark.parametrize("piece", [*CRAFTED, f" sk-proj-{'Abcd' * 60}1"], ids=lambda piece: piece[:12])
def test_crafted_text_neither_stalls_the_scan_nor_hides_what_follows(piece):
    signed = real("eyJ<u30>.ey<u40>.<u43>")
    assert signed in [match.value for match in find(f"{piece * (100_000 // len(piece))}\n{signed}")]


def test_a_key_that_follows_a_certificate_in_base64():
    certificate = base64.b64encode(KEY.replace("PRIVATE KEY", "CERTIFICATE").encode()).decode()
    assert [(match.kind, match.line) for match in find(f"- {certificate}\n- {ENCODED_KEY}")] == [
        ("encoded_private_key", 2)
    ]


def test_find_loads_nothing_heavy():
    code = "import sys; from scorecard.engines.secrets import find; find('x = 1'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"msgspec", "re2", "scorecard.model", "hmac"} & set(loaded)


def test_the_manual_lists_every_kind():
    manual = (REPOSITORY / "docs/secrets.md").read_text(encoding="utf-8")
    assert [form.kind for form in FORMATS if f"`{form.kind}`" not in manual] == []
