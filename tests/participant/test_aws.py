"""The AWS recipe, through boto3 on moto, which answers in this process."""

import json
import os

import pytest

from examples.providers.aws_tenant import Tenants
from saga import Refused, idempotent, saga, step
from saga.testing import Sandbox

pytestmark = pytest.mark.slow

TRUST = json.dumps({"Version": "2012-10-17", "Statement": []})


@pytest.fixture
def iam(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("AWS_", "MOTO_", "TEST_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
    import boto3
    import moto

    with moto.mock_aws():
        yield boto3.Session("dummy", "dummy", region_name="us-east-1").client("iam")


def roles(iam):
    return [role["RoleName"] for role in iam.list_roles()["Roles"]]


def lose_replies(iam, count):
    left = iter(range(count))

    def lose(**_):
        if next(left, None) is not None:
            raise ConnectionError("reply lost")

    iam.meta.events.register("after-call.iam.CreateRole", lose)


def refuse(arn: str) -> None:
    raise Refused("no licence")


async def onboard(iam, activate=lambda arn: None):
    tenants = Tenants(iam, activate)
    async with Sandbox(tenants.onboard):
        return await tenants.onboard("acme", TRUST)


async def test_a_role_whose_reply_was_lost_is_recognised_as_the_steps_own(iam):
    lose_replies(iam, 1)
    assert (await onboard(iam)).endswith("role/acme")
    assert roles(iam) == ["acme"]


@pytest.mark.parametrize("lost", [0, 1, 99])
@pytest.mark.parametrize("is_taken", [False, True])
async def test_the_undo_removes_only_a_role_that_its_step_made(iam, lost, is_taken):
    if is_taken:
        await onboard(iam)
    lose_replies(iam, lost)
    with pytest.raises(ConnectionError if lost == 99 else Refused):
        await onboard(iam, refuse)
    assert roles(iam) == ["acme"] * is_taken


async def test_an_undo_that_goes_by_the_name_deletes_a_live_tenants_role(iam):
    @idempotent
    def create() -> None:
        iam.create_role(RoleName="acme", AssumeRolePolicyDocument=TRUST)

    @saga
    async def obvious() -> None:
        await step(create).undo(lambda: iam.delete_role(RoleName="acme"))

    await onboard(iam)
    async with Sandbox(obvious):
        with pytest.raises(Exception, match="EntityAlreadyExists"):
            await obvious()
    assert roles(iam) == []
