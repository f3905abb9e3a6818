#nullable enable
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("GasMirror.Tests")]
