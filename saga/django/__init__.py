"""A Django app: add "saga.django" to INSTALLED_APPS, and list the sagas in the SAGA setting."""

from saga.django.calls import call, runtime, start

__all__ = ["call", "runtime", "start"]
