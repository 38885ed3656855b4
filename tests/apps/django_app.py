import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from django.http import JsonResponse
from django.urls import path
from psycopg.conninfo import conninfo_to_dict

from saga import Runtime
from saga.blocking import Portal
from tests.apps.orders import order

URL = os.environ["DATABASE_URL"]
options = conninfo_to_dict(URL)
database = {"ENGINE": "django.db.backends.postgresql", "NAME": options.pop("dbname")}
settings.configure(
    ROOT_URLCONF=__name__,
    ALLOWED_HOSTS=["127.0.0.1"],
    DATABASES={"default": database | {"OPTIONS": options}},
)
application = get_wsgi_application()
portal = Portal(Runtime(URL, sagas=[order])).open()


def place(request, name):
    with transaction.atomic():
        portal.call(order.options(id=name, transaction=connection).start, name)
        transaction.set_rollback(name == "abandoned")
    return JsonResponse({})


def finished(request):
    ids = [status.id for status in portal.call(portal.runtime.list)]
    return JsonResponse({id: portal.call(portal.runtime.handle(id).result) for id in ids})


urlpatterns = [path("orders/<name>", place), path("orders", finished)]
