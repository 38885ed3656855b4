"""To keep them short, these trust the owner in the URL. A real site takes `request.user`."""

from django.db import transaction
from django.http import JsonResponse
from django.views.decorators.http import require_POST

from box_office.models import Order
from box_office.sagas import buy
from saga import Refused
from saga.django import call, runtime, start


@require_POST
def buy_now(request, id, seat, owner):
    try:
        return JsonResponse({"seat": call(buy.options(id=id), seat, owner)})
    except Refused as refusal:
        return JsonResponse({"error": str(refusal)}, status=409)


@require_POST
def buy_later(request, id, seat, owner):
    with transaction.atomic():
        Order.objects.get_or_create(id=id)
        start(buy.options(id=id), seat, owner)
    return JsonResponse({}, status=202)


def state(request, id):
    return JsonResponse({"state": call(runtime().status, id).state})
