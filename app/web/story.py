"""Gathers the routes of the script, the chronicle, the TV and the sample campaign."""

from fastapi import APIRouter

from app.web import chronicle, samples, tv

router = APIRouter()
for routes in (chronicle, samples, tv):
    router.include_router(routes.router)
