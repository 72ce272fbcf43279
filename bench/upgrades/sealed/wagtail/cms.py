"""A site of three pages with the stock admin, the same on both releases. Usage: cms.py HOST PORT"""

import sys
from pathlib import Path

import django
import wagtail
from django.conf import settings

CORE = "wagtail.core" if wagtail.VERSION < (3,) else "wagtail"
PARTS = ["contrib.redirects", "sites", "users", "documents", "images", "search", "admin"]
DJANGO = ["auth", "contenttypes", "sessions", "messages", "staticfiles"]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
database = Path("cms.sqlite3")
database.unlink(missing_ok=True)

settings.configure(
    DEBUG=True,
    SECRET_KEY="benchmark",
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    USE_TZ=True,
    INSTALLED_APPS=[*(f"wagtail.{p}" for p in PARTS), CORE, "taggit", *(f"django.contrib.{p}" for p in DJANGO)],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": PROCESSORS},
        }
    ],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(database)}},
    WAGTAIL_SITE_NAME="Bakery",
    WAGTAILADMIN_BASE_URL="http://app.test",
    WAGTAIL_ENABLE_UPDATE_CHECK=False,
    WAGTAIL_ENABLE_WHATS_NEW_BANNER=False,
    WAGTAIL_GRAVATAR_PROVIDER_URL=None,
)
django.setup()

# These can only be imported once Django is set up.
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import include, path

urlpatterns = [path("admin/", include("wagtail.admin.urls")), path("", include(f"{CORE}.urls"))]

call_command("migrate", verbosity=0, skip_checks=True)
User.objects.create_superuser("editor", "editor@bakery.test", "editor", first_name="Ada", last_name="Okafor")
User.objects.create_user("bruno", "bruno@bakery.test", first_name="Bruno", last_name="Lind")
Page = apps.get_model("wagtailcore", "Page")
for title in ["Breads", "Locations", "Recipes"]:
    Page.objects.get(depth=2).add_child(instance=Page(title=title, slug=title.lower()))
call_command("runserver", f"{sys.argv[1]}:{sys.argv[2]}", "--noreload")
