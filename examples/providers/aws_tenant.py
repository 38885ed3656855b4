"""An IAM role through boto3, with an undo that removes only its own. See docs/providers.md."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from saga import Refused, idempotent, new_id, saga, step


class Tenants:
    def __init__(self, iam: Any, activate: Callable[[str], None]) -> None:
        self.iam = iam
        self.activate = idempotent(activate, name="activate")

    @saga
    async def onboard(self, name: str, trust_policy: str) -> str:
        # CreateRole takes no key, and a name says nothing of who made the role. This tag does.
        maker = str(await new_id())
        arn = await step(self.create_role, name, trust_policy, maker).undo(
            self.delete_role, name, maker
        )
        await step(self.activate, arn).pivot()
        return arn

    @idempotent(key_ttl=None)
    def create_role(self, name: str, trust_policy: str, maker: str) -> str:
        try:
            role = self.iam.create_role(
                RoleName=name,
                AssumeRolePolicyDocument=trust_policy,
                Tags=[{"Key": "made-by", "Value": maker}],  # In one call, so no role lacks it.
            )["Role"]
        except self.iam.exceptions.EntityAlreadyExistsException:
            role = self.iam.get_role(RoleName=name)["Role"]
            if not is_made_by(role, maker):  # If it is, an earlier reply was lost.
                raise Refused(f"The role {name} belongs to someone else.") from None
        return role["Arn"]

    @idempotent(key_ttl=None)
    def delete_role(self, name: str, maker: str) -> None:
        # This also runs when the step's outcome is unknown, and the role may then be another's.
        with suppress(self.iam.exceptions.NoSuchEntityException):
            if is_made_by(self.iam.get_role(RoleName=name)["Role"], maker):
                self.iam.delete_role(RoleName=name)


def is_made_by(role: dict[str, Any], maker: str) -> bool:
    return {"Key": "made-by", "Value": maker} in role.get("Tags", [])
