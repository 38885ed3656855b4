"""A Django app that sells seats. docs/django.md walks through it."""
