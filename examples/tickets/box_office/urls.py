from django.urls import include, path

from box_office import views

urlpatterns = [
    path("now/<id>/<seat>/<owner>", views.buy_now),
    path("later/<id>/<seat>/<owner>", views.buy_later),
    path("orders/<id>", views.state),
    path("sagas/", include("saga.django.urls")),
]
