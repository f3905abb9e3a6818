#nullable enable
using System;

namespace GasMirror.Editor
{
    /// <summary>Says in plain words why an editor tool could not do its job.</summary>
    public sealed class ExportException : Exception
    {
        internal ExportException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }
}
