#nullable enable
using System.Runtime.CompilerServices;
using UnityEngine.Scripting;

// The linker would drop a package's assembly that no scene refers to, and with it the load method that says hello.
[assembly: AlwaysLinkAssembly]
[assembly: InternalsVisibleTo("GasMirror.Editor")]
[assembly: InternalsVisibleTo("GasMirror.Tests")]
