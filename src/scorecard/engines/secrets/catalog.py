"""The one table of credential formats. Patterns keep to the syntax that both `re` and RE2 accept."""

import re


class Format:
    """One of the literal `starts`, then `rest`. The value is the group in `rest`, or else the whole match."""

    __slots__ = ("any_case", "kind", "label", "rest", "starts")

    def __init__(self, kind: str, label: str, starts: str, rest: str, *, any_case: bool = False) -> None:
        self.kind = kind
        self.label = label
        self.starts = starts.split()
        self.rest = rest
        self.any_case = any_case

    @property
    def opening(self) -> str:
        return f"(?{'i' if self.any_case else ''}:{'|'.join(map(re.escape, self.starts))})"


ALNUM = "[A-Za-z0-9]"
BASE64 = "[A-Za-z0-9+/]"
URLSAFE = "[A-Za-z0-9_-]"
HEX = "[0-9a-f]"
_ASSIGNED = r"""[\\"'\]]{0,3}(?:[ \t]*(?::[ \t]*&?(?i:str|string)[ \t]*=|=>|:=|[:=,>(])|"? value=|[ \t])[ \t\\"'`]*"""
_URL_PASSWORD = r"""[^\s:/?#"'`<>\\,;|\[]*:([^\s/"'`<>\\]+)@[\w\[$%{]"""


def _named(kind: str, label: str, names: str, value: str, suffix: str = r"[\w.-]{0,20}(?i:key|token|secret)") -> Format:
    """A value with no prefix of its own, known by the name that it is assigned to."""
    return Format(kind, label, names, f"{suffix}{_ASSIGNED}({value})", any_case=True)


# Where two formats match the same text, the earlier one names it.
# fmt: off
FORMATS = (
    Format("private_key", "private key", "-----BEGIN", r"[ A-Z0-9]{1,20}PRIVATE KEY(?: BLOCK)?-----"),
    Format("private_key", "PuTTY private key", "Private-Lines:", r" \d+"),
    Format("encoded_private_key", "Base64-encoded private key", "LS0tLS1CRUdJTi", BASE64 + "{40}"),
    Format("age_secret_key", "age secret key", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),

    # Clouds and hosting
    Format("aws_access_key", "AWS access key", "AKIA ASIA", "[A-Z0-9]{16}"),
    _named("aws_secret_key", "AWS secret key", "secret_access secretaccess secret-access aws_secret awssecret "
           "aws.secret aws-secret s3_secret", BASE64 + "{40}", r"[\w.-]{0,20}"),
    Format("aws_bedrock_key", "Amazon Bedrock API key", "ABSKQmVkcm9ja0FQSUtleS", BASE64 + "{60,}=*"),
    Format("google_api_key", "Google API key", "AIza", URLSAFE + "{35}"),
    Format("google_oauth_secret", "Google OAuth client secret", "GOCSPX-", URLSAFE + "{28}"),
    Format("google_oauth_token", "Google OAuth access token", "ya29.", r"(?:[a-z]\.)?" + URLSAFE + "{50,}"),
    _named("azure_storage_key", "Azure storage key", "accountkey", BASE64 + "{86}==", ""),
    _named("azure_access_key", "Azure shared access key", "sharedaccesskey", BASE64 + "{43}=", ""),
    _named("azure_client_secret", "Microsoft Entra client secret", "secret password",
           r"[\w~.]{3}\dQ~[\w~.-]{31,34}", ""),
    Format("alibaba_access_key", "Alibaba Cloud access key", "LTAI", ALNUM + "{20}"),
    Format("digitalocean_token", "DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", HEX + "{64}"),
    Format("cloudflare_token", "Cloudflare API token", "cfut_ cfat_ cfk_", ALNUM + "{40,48}"),
    _named("cloudflare_token", "Cloudflare API token", "cloudflare cf_api", URLSAFE + "{37,40}"),
    Format("heroku_key", "Heroku API key", "HRKU-", URLSAFE + "{36,}"),
    Format("fly_token", "Fly.io token", "fm2_", BASE64 + "{100,}=*"),
    Format("netlify_token", "Netlify token", "nfp_ nfc_ nfo_ nfu_ nfb_", ALNUM + "{36}"),
    Format("vercel_token", "Vercel token", "vcp_ vci_ vca_ vcr_ vck_", ALNUM + "{56}"),
    Format("supabase_token", "Supabase access token", "sbp_", f"(?:oauth_|v0_)?{ALNUM}{{40}}"),
    Format("supabase_secret_key", "Supabase secret key", "sb_secret_", URLSAFE + "{31,}"),
    Format("planetscale_token", "PlanetScale credential", "pscale_tkn_ pscale_pw_ pscale_oauth_", URLSAFE + "{32,}"),
    Format("databricks_token", "Databricks token", "dapi", HEX + "{32}"),
    Format("tailscale_key", "Tailscale key", "tskey-", f"[a-z]+-{ALNUM}{{8,}}-{ALNUM}{{20,}}"),

    # Secret stores and infrastructure
    Format("vault_token", "HashiCorp Vault token", "hvs. hvb.", f"(?:{URLSAFE}{{90,}}|{ALNUM}{{24}})"),
    Format("terraform_token", "HCP Terraform token", ".atlasv1.", f"({URLSAFE}{{60,}})"),
    Format("pulumi_token", "Pulumi token", "pul-", HEX + "{40}"),
    Format("doppler_token", "Doppler token", "dp.pt. dp.st. dp.ct. dp.sa.", rf"(?:[a-z0-9_-]+\.)?{ALNUM}{{40,44}}"),
    Format("onepassword_token", "1Password service account token", "ops_eyJ", "[A-Za-z0-9+/_-]{200,}=*"),

    # Code hosts, registries and CI
    Format("github_token", "GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", ALNUM + "{36,}"),
    Format("github_token", "GitHub App token", "ghs_", rf"\d+_eyJ{URLSAFE}{{1,200}}\.{URLSAFE}+\.{URLSAFE}{{20,}}"),
    Format("github_token", "GitHub fine-grained token", "github_pat_", r"\w{82}"),
    Format("gitlab_token", "GitLab token", "glpat- gldt- glrt- glptt- glcbt- glft- gloas- glsoat- glimt- glagent-",
           URLSAFE + r"{20,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9}|\.[0-9a-z]{9})?"),
    Format("atlassian_token", "Atlassian API token", "ATATT3 ATCTT3", "[A-Za-z0-9_=-]{150,}"),
    Format("npm_token", "npm token", "npm_", ALNUM + "{36}"),
    _named("npm_token", "npm token", "_authtoken", f"{HEX}{{8}}(?:-{HEX}{{4}}){{3}}-{HEX}{{12}}", ""),
    Format("pypi_token", "PyPI token", "pypi-AgE", URLSAFE + "{50,}"),
    Format("rubygems_key", "RubyGems API key", "rubygems_", HEX + "{48}"),
    Format("nuget_key", "NuGet API key", "oy2", "[a-z0-9]{43}"),
    Format("crates_token", "Cargo API token", "cio", ALNUM + "{32}"),
    Format("docker_token", "Docker Hub token", "dckr_pat_ dckr_oat_", URLSAFE + "{27,}"),
    Format("artifactory_key", "Artifactory API key", "AKCp", ALNUM + "{69}"),
    Format("circleci_token", "CircleCI token", "CCIPAT_ CCIPRJ_", f"{ALNUM}{{21,22}}_{HEX}{{40}}"),
    Format("buildkite_token", "Buildkite token", "bkua_", HEX + "{40}"),
    Format("sonar_token", "SonarQube token", "squ_ sqp_ sqa_", HEX + "{40}"),

    # Models
    Format("anthropic_key", "Anthropic API key", "sk-ant-", rf"[a-z]{{3,5}}\d\d-{URLSAFE}{{40,}}"),
    Format("openrouter_key", "OpenRouter API key", "sk-or-v1-", HEX + "{64}"),
    Format("openai_key", "OpenAI API key", "sk-proj- sk-svcacct- sk-admin- sk-None-", URLSAFE + "{40,}"),
    Format("openai_key", "OpenAI API key", "sk-", ALNUM + "{48}"),
    Format("huggingface_token", "Hugging Face token", "hf_ api_org_", ALNUM + "{34}"),
    Format("xai_key", "xAI API key", "xai-", ALNUM + "{80}"),
    Format("groq_key", "Groq API key", "gsk_", ALNUM + "{52}"),
    Format("perplexity_key", "Perplexity API key", "pplx-", ALNUM + "{48}"),
    Format("replicate_token", "Replicate token", "r8_", ALNUM + "{37}"),
    Format("langsmith_key", "LangSmith API key", "lsv2_pt_ lsv2_sk_", f"{HEX}{{32}}_{HEX}{{10}}"),
    Format("pinecone_key", "Pinecone API key", "pcsk_", f"{ALNUM}{{5,6}}_{ALNUM}{{63}}"),

    # Payments and shops
    Format("stripe_key", "Stripe secret key", "sk_live_ rk_live_ sk_test_ rk_test_", ALNUM + "{24,}"),
    Format("stripe_webhook_secret", "Stripe webhook secret", "whsec_", BASE64 + "{32,}=*"),
    Format("square_token", "Square credential", "sq0atp- sq0csp-", URLSAFE + "{22,43}"),
    Format("shopify_token", "Shopify token", "shpat_ shpca_ shppa_ shpss_", "[0-9a-fA-F]{32}"),
    Format("braintree_token", "Braintree access token", "access_token$production$", rf"[0-9a-z]{{16}}\${HEX}{{32}}"),

    # Messaging
    Format("slack_token", "Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xapp-",
           rf"(?:\d-|{ALNUM}{{8,}}-){{0,4}}{ALNUM}{{16,}}"),
    Format("slack_webhook", "Slack webhook", "hooks.slack.com/",
           f"(?:services|workflows|triggers)/(?:[A-Z0-9]+/){{2,3}}({ALNUM}{{18,}})"),
    Format("discord_webhook", "Discord webhook", "discord.com/api/webhooks/ discordapp.com/api/webhooks/",
           rf"\d{{17,20}}/({URLSAFE}{{60,}})"),
    _named("discord_token", "Discord bot token", "discord bot_token",
           rf"[MNO]{URLSAFE}{{23,25}}\.{URLSAFE}{{6}}\.{URLSAFE}{{27,38}}", r"[\w.-]{0,20}"),
    Format("telegram_token", "Telegram bot token", ":AA", URLSAFE + "{33}"),
    Format("twilio_key", "Twilio API key", "SK", HEX + "{32}"),
    _named("twilio_token", "Twilio auth token", "twilio", HEX + "{32}"),
    Format("sendgrid_key", "SendGrid API key", "SG.", rf"{URLSAFE}{{22}}\.{URLSAFE}{{43}}"),
    _named("mailgun_key", "Mailgun API key", "mailgun", f"key-{ALNUM}{{32}}|{HEX}{{32}}-{HEX}{{8}}-{HEX}{{8}}"),
    _named("mailchimp_key", "Mailchimp API key", "mailchimp", HEX + r"{32}-us\d{1,2}"),
    Format("brevo_key", "Brevo API key", "xkeysib- xsmtpsib-", f"{HEX}{{64}}-{ALNUM}{{16}}"),

    # Monitoring and work tools
    _named("datadog_key", "Datadog key", "datadog dd_api dd_app dd-api", HEX + "{32,40}"),
    Format("new_relic_key", "New Relic API key", "NRAK-", "[A-Z0-9]{27}"),
    Format("grafana_token", "Grafana service account token", "glsa_", f"{ALNUM}{{32}}_{HEX}{{8}}"),
    Format("grafana_token", "Grafana Cloud token", "glc_eyJ", BASE64 + "{40,}=*"),
    Format("sentry_token", "Sentry user token", "sntryu_", HEX + "{64}"),
    Format("sentry_token", "Sentry organisation token", "sntrys_eyJ", f"{BASE64}{{40,}}=*_{BASE64}{{43}}"),
    Format("linear_key", "Linear API key", "lin_api_", ALNUM + "{40}"),
    Format("notion_token", "Notion token", "ntn_", ALNUM + "{46}"),
    Format("figma_token", "Figma token", "figd_", URLSAFE + "{40,}"),
    Format("postman_key", "Postman API key", "PMAK-", f"{HEX}{{24}}-{HEX}{{34}}"),
    Format("airtable_token", "Airtable token", "pat", rf"{ALNUM}{{14}}\.{HEX}{{64}}"),

    # Any provider
    Format("jwt", "JSON Web Token", "eyJ", rf"{URLSAFE}{{10,}}\.ey{URLSAFE}{{8,}}\.{URLSAFE}{{20,}}"),
    Format("url_password", "password in a URL", "://", _URL_PASSWORD),
)
# fmt: on
