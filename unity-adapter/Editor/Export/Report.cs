#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace GasMirror.Editor
{
    /// <summary>What an export has to tell the user.</summary>
    internal sealed class Report
    {
        public const int MostListed = 20;

        /// <summary>What was renamed or left out on purpose.</summary>
        public readonly List<string> Notes = new List<string>();

        /// <summary>What the server will see differently from Unity.</summary>
        public readonly List<string> Warnings = new List<string>();

        /// <summary>The first of many, and then how many more there are.</summary>
        public static IEnumerable<string> Shortened(IEnumerable<string> items)
        {
            List<string> all = items.ToList();
            return all.Count <= MostListed ? all : all.Take(MostListed).Append($"and {all.Count - MostListed} more");
        }
    }
}
