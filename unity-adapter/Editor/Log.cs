#nullable enable
using System;
using System.IO;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>The tools' lines in the Console.</summary>
    internal static class Log
    {
        public const string Prefix = "gasmirror: ";

        public static void Info(string message) => Debug.Log(Prefix + message);

        public static void Warning(string message) => Debug.LogWarning(Prefix + message);

        public static void Error(string message) => Debug.LogError(Prefix + message);

        /// <summary>Runs a job, and logs a failure that the user can mend. Returns whether it finished.</summary>
        public static bool Failures(Action job)
        {
            try
            {
                job();
                return true;
            }
            catch (Exception e) when (e is ExportException || e is IOException || e is UnauthorizedAccessException)
            {
                Error(e.Message);
                return false;
            }
        }
    }
}
