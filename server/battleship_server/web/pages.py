"""The pages for browsers."""

from fastapi import APIRouter

from battleship_server.net.connection import Service


def router(service: Service) -> APIRouter:
    return APIRouter()
