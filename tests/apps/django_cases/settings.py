from box_office.settings import *  # noqa: F403
from box_office.settings import DATABASES, MIDDLEWARE

MIDDLEWARE = ["django.middleware.csrf.CsrfViewMiddleware", *MIDDLEWARE]
DATABASES["lite"] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": "lite.db",
    "TEST": {"NAME": "test_lite.db"},
}
