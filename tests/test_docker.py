"""The compose file's check of the password, run in a plain shell."""

import subprocess

import pytest
import yaml

from tests.support import ROOT, program


@pytest.mark.parametrize(
    ("password", "is_taken"),
    [("a-long-one", True), ("a b*$'\"c d", True), ("eight888", True), ("seven77", False), ("password/true", False)],
)
def test_neo4j_starts_only_with_a_password_that_its_image_reads_rightly(password, is_taken):
    services = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]
    ((name, needs),) = services["neo4j"]["depends_on"].items()
    assert needs == {"condition": "service_completed_successfully"}
    assert services[name]["image"] == services["neo4j"]["image"]
    assert services[name]["environment"]["PASSWORD"].startswith("${NEO4J_PASSWORD:?")
    shell, *arguments = (part.replace("$$", "$") for part in services[name]["entrypoint"])
    assert (subprocess.run([program(shell), *arguments], env={"PASSWORD": password}).returncode == 0) == is_taken
