from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Order",
            fields=[
                ("id", models.CharField(max_length=50, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                ("seat", models.CharField(max_length=10, primary_key=True, serialize=False)),
                ("owner", models.CharField(max_length=50)),
            ],
        ),
        migrations.CreateModel(
            name="Wallet",
            fields=[
                ("owner", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("cents", models.IntegerField(default=10000)),
            ],
        ),
    ]
