import os

from django.core.wsgi import get_wsgi_application

import saga.django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "box_office.settings")
application = get_wsgi_application()
saga.django.runtime()  # Recover now, and not at the first call.
