"""Small Java and C# projects for the tests of their packs."""

from support import braces_function

JUNIT = "<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>"
CSPROJ = '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>'
CSHARP_PROJECT = {
    "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
    "demo.csproj": f"{CSPROJ}</Project>",
}


def pom(extra="", name="demo", dependencies=JUNIT):
    return (
        '<project xmlns="http://maven.apache.org/POM/4.0.0"><modelVersion>4.0.0</modelVersion>'
        f"<groupId>demo</groupId><artifactId>{name}</artifactId><version>1</version><properties>"
        "<maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>"
        f"</properties><dependencies>{dependencies}</dependencies>{extra}</project>"
    )


def java_class(name, module=".", **complexities):
    methods = "".join(braces_function(f"public static int {method}(int x)", cc) for method, cc in complexities.items())
    path = f"{module}/src/main/java/demo/{name}.java".removeprefix("./")
    return {path: f"package demo;\npublic class {name} {{\n{methods}}}\n"}


def java_test(name, body, module="."):
    """The body is on line 5."""
    head = f"package demo;\nimport static org.junit.Assert.*;\npublic class {name} {{\n"
    path = f"{module}/src/test/java/demo/{name}.java".removeprefix("./")
    return {path: f"{head}@org.junit.Test public void check() {{\n{body}\n}}\n}}\n"}
