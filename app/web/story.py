"""Routes for the chronicle, the TV and the sample campaign."""

from fastapi import APIRouter

router = APIRouter()
