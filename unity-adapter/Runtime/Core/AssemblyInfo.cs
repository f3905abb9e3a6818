#nullable enable
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("GasMirror")]
[assembly: InternalsVisibleTo("GasMirror.Editor")]
[assembly: InternalsVisibleTo("GasMirror.Tests")]
