"""Run roc-validator on an archive with no network. Arguments: the archive, and the 1.1 context.

It runs in an environment of its own, since the validator needs older libraries than conflab's.
"""

import io
import sys
from pathlib import Path

from requests.adapters import HTTPAdapter
from rocrate_validator import services
from urllib3 import HTTPResponse

CONTEXT_URL = "https://w3id.org/ro/crate/1.1/context"
archive, context = map(Path, sys.argv[1:])


def answer(adapter, request, **options):
    """The context is the only document that it needs. Nothing else is found."""
    body, status = (context.read_bytes(), 200) if request.url == CONTEXT_URL else (b"", 404)
    headers = {"Content-Type": "application/ld+json"}
    raw = HTTPResponse(
        io.BytesIO(body), headers, status, preload_content=False, request_url=request.url
    )
    return adapter.build_response(request, raw)


HTTPAdapter.send = answer
result = services.validate(
    services.ValidationSettings(
        rocrate_uri=str(archive), profile_identifier="ro-crate-1.1", no_cache=True
    )
)
for issue in result.get_issues():
    print(issue.check.identifier, issue.violatingEntity, issue.message)
print(f"{len(result.executed_checks)} checks")
sys.exit(not result.passed())
