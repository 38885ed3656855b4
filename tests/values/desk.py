"""Takes values through a recorder as a saga would, with no journal."""

from types import SimpleNamespace

from saga.values.codecs import codec_for
from saga.values.matching import Difference
from saga.values.recorder import Recorder
from saga.values.signatures import signature_of
from saga.values.trees import from_json
from saga.values.values import Values

NOWHERE = SimpleNamespace(in_branch=False, frames=tuple, objects=tuple)


class Recorded:
    """The arguments of one call. `fresh` gives what the function would be called with."""

    def __init__(self, call, fresh):
        self.text, self.fresh, self._call = call.text, fresh, call

    def matches(self, text, legacy=False):
        try:
            self._call.compare(text, legacy)
        except Difference:
            return False
        return True


class Desk:
    def __init__(self, **limits):
        self.values = Values(**limits)
        self.max_bytes = self.values.limits.max_bytes

    def recorder(self, fn=len):
        recorder = Recorder(self.values, fn, "x")
        recorder.begin((), {})
        return recorder

    def saga_call(self, fn, args, kwargs):
        call = self.values.saga_call(fn, args, kwargs)
        return Recorded(call, lambda: self.recorder(fn).arguments(call, 2))

    def load_call(self, fn, text):
        return self.recorder(fn).load_arguments(text)

    def step_call(self, fn, args, kwargs, signature=None, recorder=None):
        recorder = recorder or self.recorder()
        call = recorder.step_call(fn, signature or signature_of(fn), args, kwargs, NOWHERE, False)
        return Recorded(call, lambda: call.fresh()[1:])

    def dump_result(self, fn, value):
        return self.recorder().store_result(fn, signature_of(fn), value)

    def load_result(self, fn, text):
        return self.values.load_result(fn, text)

    def dump(self, value, what):
        return self.values.dump(value, what)

    def receive(self, text, annotation, what):
        codec = codec_for(annotation)
        return self.values.load(from_json(self.values.accept(text, codec, what)), codec)
