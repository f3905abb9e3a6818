#nullable enable
using System;
using System.Linq;

namespace GasMirror.Editor
{
    /// <summary>What <c>gasmirror check --json</c> prints.</summary>
    [Serializable]
    internal sealed class CheckResult
    {
        public bool ok;

        /// <summary>Empty if the game did not load.</summary>
        public string name = "";
        public Fault[] faults = Array.Empty<Fault>();

        /// <summary>Probable mistakes, which do not keep the game from being served.</summary>
        public Fault[] warnings = Array.Empty<Fault>();
        public string[] extensions = Array.Empty<string>();
        public Unsupported[] unsupported = Array.Empty<Unsupported>();
        public Names names = new Names();

        public string DescribeFaults() => string.Join("\n", faults.Select(fault => fault.Describe()));

        public string DescribeUnsupported() => string.Join("\n", unsupported.Select(use => $"{use.what} ({string.Join(", ", use.where)}): {use.advice}"));

        [Serializable]
        internal sealed class Unsupported
        {
            public string what = "";
            public string[] where = Array.Empty<string>();
            public string advice = "";
        }

        [Serializable]
        internal sealed class Fault
        {
            public string path = "";
            public int line;
            public string message = "";

            public string Describe() => line > 0 ? $"{path}:{line}: {message}" : $"{path}: {message}";
        }

        [Serializable]
        internal sealed class Names
        {
            public string[] abilities = Array.Empty<string>();
            public string[] attributes = Array.Empty<string>();
            public string[] tags = Array.Empty<string>();
            public string[] effects = Array.Empty<string>();
            public string[] cues = Array.Empty<string>();
            public string[] objects = Array.Empty<string>();
            public string[] units = Array.Empty<string>();
            public string[] teams = Array.Empty<string>();
            public string[] inputs = Array.Empty<string>();
        }
    }
}
