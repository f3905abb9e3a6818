#nullable disable
using System.Collections.Generic;
using System.Linq;

namespace UnityEditor.Compilation
{
    public enum AssembliesType { Editor, Player, PlayerWithoutTestAssemblies }

    public partial class Assembly
    {
        public string name { get; internal set; }
    }

    public static partial class CompilationPipeline
    {
        public static Assembly[] GetAssemblies(AssembliesType assembliesType) =>
            StandIns.EditorLoop.PlayerAssemblies.Select(name => new Assembly { name = name }).ToArray();
    }
}

namespace StandIns
{
    public static partial class EditorLoop
    {
        /// <summary>The names of the assemblies that a build of the project has.</summary>
        public static List<string> PlayerAssemblies { get; } = new List<string>();
    }
}
