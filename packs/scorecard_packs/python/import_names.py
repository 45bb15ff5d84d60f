"""What a distribution is imported as, when it is not installed and so cannot be asked."""

import re
import sys
from functools import cache

from scorecard.resolving import plain, word_runs

_IN_OTHER_VERSIONS = """
    aifc annotationlib asynchat asyncore audioop binhex cgi cgitb chunk compression crypt distutils formatter imghdr imp
    lib2to3 mailcap msilib nis nntplib ossaudiodev parser pipes profiling smtpd sndhdr spwd sunau symbol telnetlib test
    uu xdrlib __main__ _typeshed _interpreters _testcapi _testinternalcapi
"""
STANDARD_LIBRARY = sys.stdlib_module_names.union(_IN_OTHER_VERSIONS.split())

# Only the names that `guessed_names` does not arrive at. A key also stands for the variants that start with it.
_UNLIKE = """
    absl-py=absl apache-airflow=airflow attrs=attr beautifulsoup4=bs4 biopython=Bio,BioSQL boto3=botocore
    cassandra-driver=cassandra
    django-autocomplete-light=dal django-rest-knox=knox
    djangorestframework=rest_framework djangorestframework-simplejwt=rest_framework_simplejwt
    djangorestframework-gis=rest_framework_gis django-oauth-toolkit=oauth2_provider
    dnspython=dns drf-nested-routers=rest_framework_nested drf-extensions=rest_framework_extensions
    enum34=enum gdal=osgeo gitpython=git
    google-api-python-client=googleapiclient,apiclient googleapis-common-protos=google grpcio=grpc
    grpcio-health-checking=grpc_health grpcio-reflection=grpc_reflection grpcio-status=grpc_status
    grpcio-tools=grpc_tools jpype1=jpype matplotlib=mpl_toolkits,pylab mysqlclient=MySQLdb mysql-python=MySQLdb
    opencv=cv2 panda3d=direct pdfminer-six=pdfminer pillow=PIL protobuf=google proto-plus=proto
    pycairo=cairo pycryptodome=Crypto pycryptodomex=Cryptodome pygobject=gi pyhamcrest=hamcrest pymongo=bson,gridfs
    pymupdf=fitz pyobjc=objc,AppKit,Cocoa,Foundation,Quartz,CoreFoundation pyqt5=sip pyqtwebengine=PyQt5
    pyside2=shiboken2 pyside6=shiboken6 pytest=_pytest,py python-levenshtein=Levenshtein python-ldap=ldif,ldapurl
    python3-saml=onelogin pytorch=torch pywavelets=pywt pyyaml=_yaml
    pywin32=pythoncom,pywintypes,servicemanager,win32api,win32clipboard,win32com,win32con,win32event,win32file,win32gui
    pywin32=win32pipe,win32print,win32process,win32security,win32service,win32serviceutil,winerror
    pytelegrambotapi=telebot scikit-bio=skbio scikit-build=skbuild scikit-image=skimage scikit-learn=sklearn
    scikit-optimize=skopt setuptools=pkg_resources slackclient=slack social-auth-app-django=social_django
    social-auth-core=social_core tensorflow=keras vtk=vtkmodules
    wxpython=wx z3-solver=z3 tortoise-orm=tortoise weaviate-client=weaviate web3=ens,eth_account
    llama-cpp-python=llama_cpp discord-py=discord py-cord=discord mkdocs-material=material newspaper3k=newspaper
    nvidia-ml-py=pynvml suds-jurko=suds
    ansible-core=ansible cython=pyximport rdkit-pypi=rdkit pyre2=re2 msgpack-python=msgpack pypiwin32=win32api
"""


@cache
def _unlike() -> list[tuple[str, list[str]]]:
    pairs = (entry.split("=") for entry in _UNLIKE.split())
    return [(package, names.split(",")) for package, names in pairs]


def normalised(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


@cache
def usual_names(package: str) -> set[str]:
    """The `plain` import names that a distribution is known to have, or that its own name spells."""
    name = normalised(package)
    known = (names for key, names in _unlike() if f"{name}-".startswith(f"{key}-"))
    return {plain(name), *(plain(each) for names in known for each in names)}


def guessed_names(package: str) -> set[str]:
    """The `plain` import names that the conventions allow: `python-dateutil`, `PyJWT`, `psycopg2-binary`."""
    if re.search(r"^types-|-stubs$", normalised(package)):
        return set()
    runs = word_runs(package)
    bare = {re.sub(r"^(python|py|django)|(python|py|lib|\d+)$", "", run) for run in runs}
    return usual_names(package) | runs | bare | {f"{plain(package)}s", f"py{plain(package)}"}
