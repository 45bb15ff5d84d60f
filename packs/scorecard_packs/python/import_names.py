"""What a distribution is imported as, when it is not installed and so cannot be asked."""

import re
import sys
from functools import cache

from scorecard.resolving import plain, resembles, word_runs

_IN_OTHER_VERSIONS = """
    aifc annotationlib asynchat asyncore audioop binhex cgi cgitb chunk compression crypt distutils formatter imghdr imp
    lib2to3 mailcap msilib nis nntplib ossaudiodev parser pipes profiling smtpd sndhdr spwd sunau symbol telnetlib test
    uu xdrlib __main__ _typeshed _interpreters _testcapi _testinternalcapi
"""
STANDARD_LIBRARY = sys.stdlib_module_names.union(_IN_OTHER_VERSIONS.split())

# Only the names that `may_provide` does not arrive at. A key also stands for the variants that start with it.
_UNLIKE = """
    attrs=attr beautifulsoup4=bs4 biopython=Bio,BioSQL boto3=botocore cython=pyximport django-autocomplete-light=dal
    django-ckeditor=ckeditor_uploader django-cms=menus django-oauth-toolkit=oauth2_provider
    django-rest-swagger=rest_framework_swagger drf-extensions=rest_framework_extensions
    drf-nested-routers=rest_framework_nested gdal=osgeo google-api-python-client=googleapiclient,apiclient
    grpcio-health-checking=grpc_health grpcio-reflection=grpc_reflection grpcio-status=grpc_status
    grpcio-tools=grpc_tools grpcio=grpc matplotlib=mpl_toolkits,pylab mysql-python=MySQLdb mysqlclient=MySQLdb
    nvidia-ml-py=pynvml opencv=cv2 panda3d=direct pillow=PIL protobuf=google py-cord=discord pycryptodome=Crypto
    pycryptodomex=Cryptodome pygobject=gi pymongo=bson,gridfs pymupdf=fitz
    pyobjc=objc,AppKit,Cocoa,Foundation,Quartz,CoreFoundation pypiwin32=win32api pyqt5=sip pyqtwebengine=PyQt5 pyre2=re2
    pyscard=smartcard pyside2=shiboken2 pyside6=shiboken6 pytelegrambotapi=telebot pytest=_pytest,py
    python-ldap=ldif,ldapurl python3-saml=onelogin pywavelets=pywt
    pywin32=pythoncom,pywintypes,servicemanager,win32api,win32clipboard,win32com,win32con,win32event,win32file,win32gui
    pywin32=win32pipe,win32print,win32process,win32security,win32service,win32serviceutil,winerror scikit-bio=skbio
    scikit-build=skbuild scikit-image=skimage scikit-learn=sklearn scikit-optimize=skopt setuptools=pkg_resources
    social-auth-app-django=social_django social-auth-core=social_core tensorflow=keras vtk=vtkmodules
    web3=ens,eth_account ag2=autogen peewee=playhouse
"""
_AFFIX = re.compile(r"^(python|py|django)|(python|py|lib|\d+)$")
_SERVICE = re.compile(r"([a-z]{4,})-(?:.*-)?(?:sdk|api|client)\b")
"""A service's library is often imported by the company's full name: rudder-sdk-python as `rudderstack`."""


@cache
def _unlike() -> list[tuple[str, list[str]]]:
    pairs = (entry.split("=") for entry in _UNLIKE.split())
    return [(f"{package}-", names.split(",")) for package, names in pairs]


def normalised(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


@cache
def usual_names(package: str) -> set[str]:
    """The `plain` import names that a distribution is known to have, or that its own name spells."""
    name = f"{normalised(package)}-"
    known = (names for start, names in _unlike() if name.startswith(start))
    return {plain(name), *(plain(each) for names in known for each in names)}


def may_provide(package: str, module: str) -> bool:
    """Whether the conventions allow it, as with `python-dateutil`, `PyJWT` and `psycopg2-binary`."""
    if package.startswith("types-") or package.endswith("-stubs"):
        return False
    name = plain(module)
    if (service := _SERVICE.match(package)) and module.isalnum() and name.startswith(service[1]):
        return True
    return name in usual_names(package) or name in _variants(package) or resembles(name, package)


@cache
def _variants(package: str) -> set[str]:
    bare = (_AFFIX.sub("", run) for run in word_runs(package))
    return {*bare, f"{plain(package)}s", f"py{plain(package)}"}
