"""Builds the scorecard-tools image, which stands in for the tools that this machine lacks."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.cli.output import write_stdout
from scorecard.run.images import CI_IMAGE, TOOLS_IMAGE, Build, build_image


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("action", choices=["build"])
    kind = parser.add_mutually_exclusive_group().add_argument
    kind("--toolchains", metavar="PACK[,PACK]", help="install only these packs' tools (default: all)")
    kind("--ci", action="store_true", help=f"build {CI_IMAGE}: the tools image with sc inside")
    add("--base", metavar="IMAGE", help=f"start from IMAGE (default: debian:13-slim; with --ci, {TOOLS_IMAGE})")
    add("--tag", metavar="NAME", help="give the image this name")
    add("--ca-bundle", type=Path, metavar="FILE", help="trust the certificate authorities in FILE, as behind a proxy")
    add("--network", metavar="NAME", help="the network to build on, such as `host`")


def run(args: Namespace) -> int:
    build = Build(
        tag=args.tag or (CI_IMAGE if args.ci else TOOLS_IMAGE),
        ci=args.ci,
        base=args.base,
        toolchains=args.toolchains and args.toolchains.lower(),
        ca_bundle=args.ca_bundle,
        network=args.network,
    )
    for text in build_image(build):
        print(text, end="", file=sys.stderr, flush=True)
    write_stdout(f"Built {build.tag}.\n")
    return 0
