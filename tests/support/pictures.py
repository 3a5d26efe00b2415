import io
import zipfile

from PIL import Image

from tests.support.api import answer


def drawing(colour="green", size=(60, 40), kind="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def upload(person, file, **query):
    return person.client.post(f"{person.api}/pictures", content=file, headers=person.headers, params=query)


def uploaded(person, file):
    return answer(upload(person, file), 201)["picture"]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
