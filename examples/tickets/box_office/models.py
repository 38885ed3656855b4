from django.db import models


class Wallet(models.Model):
    owner = models.CharField(primary_key=True, max_length=50)
    cents = models.IntegerField(default=10_000)


class Ticket(models.Model):
    seat = models.CharField(primary_key=True, max_length=10)
    owner = models.CharField(max_length=50)


class Order(models.Model):
    id = models.CharField(primary_key=True, max_length=50)
