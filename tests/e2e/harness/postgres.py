"""Throw-away databases on the PostgreSQL server that ELANTHIA_TEST_POSTGRES names."""

import os
import uuid
from urllib.parse import urlsplit

SERVER_URL = os.environ.get("ELANTHIA_TEST_POSTGRES", "")


def create_database():
    """Make an empty database, and return its URL."""
    name = f"elanthia_test_{uuid.uuid4().hex}"
    execute(SERVER_URL, f"CREATE DATABASE {name}")
    url = urlsplit(SERVER_URL)
    return f"{url.scheme}://{url.netloc}/{name}?{url.query}".removesuffix("?")


def drop_database(url):
    execute(SERVER_URL, f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")


def execute(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None
