import { installFromConda } from './install.js';
import { startService } from './service.js';

export const DJANGO_ADMIN = { name: 'ada', password: 'correct-horse-7' };

const SITE = `
import sys
import django
from django.conf import settings
from django.core.management import call_command

contrib = lambda *names: ['django.contrib.' + name for name in names]
settings.configure(
    DEBUG=True,
    SECRET_KEY='throwaway',
    ROOT_URLCONF=__name__,
    STATIC_URL='/static/',
    DATABASES={'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'site.db'}},
    INSTALLED_APPS=contrib('admin', 'auth', 'contenttypes', 'sessions', 'messages', 'staticfiles'),
    MIDDLEWARE=['django.middleware.csrf.CsrfViewMiddleware'] + contrib(
        'sessions.middleware.SessionMiddleware',
        'auth.middleware.AuthenticationMiddleware',
        'messages.middleware.MessageMiddleware'),
    TEMPLATES=[{
        'BACKEND': 'django.template.backends.django.DjangoTemplates',
        'APP_DIRS': True,
        'OPTIONS': {'context_processors': ['django.template.context_processors.request'] + contrib(
            'auth.context_processors.auth', 'messages.context_processors.messages')},
    }],
)
django.setup()

from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.urls import path

urlpatterns = [path('admin/', admin.site.urls)]
call_command('migrate', verbosity=0)
User.objects.create_superuser('${DJANGO_ADMIN.name}', password='${DJANGO_ADMIN.password}')
User.objects.bulk_create(User(username=f'clerk{at}', is_staff=at % 3 == 0) for at in range(30))
Group.objects.bulk_create(Group(name=name) for name in ['Buyers', 'Editors', 'Packers'])
call_command('runserver', sys.argv[1], use_reloader=False)
`;

/** Django's admin site, with some users and groups. */
export const startDjango = () =>
  startService(installFromConda('django', '6.0', 'django-admin'), ({ port }) => ({
    command: ['python', 'admin_site.py', `127.0.0.1:${port}`],
    path: '/admin/',
    files: { 'admin_site.py': SITE },
  }));
