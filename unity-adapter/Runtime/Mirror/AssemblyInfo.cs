#nullable enable
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("GasMirror.Editor")]
[assembly: InternalsVisibleTo("GasMirror.Tests")]
