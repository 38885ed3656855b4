"""Answers `publish`. It is a proposal, so a saga that has been stopped tells callers nothing."""

import json
from typing import Self

from saga.dsl.ports import Wait
from saga.journal import records as r
from saga.journal.secrets import slices_with
from saga.machine.operation import Draft
from saga.machine.waits import WaitOperation
from saga.values.recorder import Recorder


class PublishOperation(WaitOperation):
    _text: str = ""

    @classmethod
    def of(cls, wait: Wait, position: str, recorder: Recorder) -> Self:
        what = f"The published value {wait.builtin.topic!r}"
        text = recorder.store_published(wait.builtin.value, what, wait.scope)
        return cls(wait, position, recorder, _text=text)

    def propose(self, draft: Draft) -> r.Done:
        name = self.effect.builtin.topic
        self._enter(draft, json.dumps({"name": name}))
        draft.add(
            r.Published(draft.now, name, self._text, slices_with(draft.secrets(), self._text))
        )
        return draft.add(r.Done(draft.now, self.position))
