#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mirror;
using UnityEditor;
using UnityEditor.Compilation;

namespace GasMirror.Editor
{
    /// <summary>The part of an export that describes the classes on the exported objects, and the project's messages.</summary>
    internal sealed class ClassExport
    {
        public const string Asset = "Assets/GasMirror/Resources/" + ClassCheck.Resource + ".txt";

        private const string GeneratedFile = "mirror_gen.go";

        private readonly List<Type> projectTypes;
        private readonly ClassTypes types;
        private readonly HashSet<Type> behaviours = new HashSet<Type>();
        private readonly SortedDictionary<string, List<string>> initialValues = new SortedDictionary<string, List<string>>(StringComparer.Ordinal);

        public ClassExport() : this(ProjectTypes())
        {
        }

        /// <summary>Takes the types among which it finds messages and hand-written writers.</summary>
        public ClassExport(List<Type> projectTypes)
        {
            this.projectTypes = projectTypes;
            types = new ClassTypes(projectTypes);
        }

        /// <summary>Takes in a prefab or scene object, by its name in the game files.</summary>
        public void Add(string name, NetworkIdentity identity)
        {
            var components = identity.GetComponentsInChildren<NetworkBehaviour>(true)
                .Where(component => component != null && !ClassMembers.IsStock(component.GetType()))
                .Select(component => (Class: component.GetType(), Values: new ClassValues(types, component).Entries().ToList()))
                .ToList();
            behaviours.UnionWith(components.Select(component => component.Class));
            // Entries go with the components of their class in order, so a class has one for each of them or for none.
            List<string> lines = components
                .Where(component => components.Any(other => other.Class == component.Class && other.Values.Count > 0))
                .Select(component => $"    - {{type: {Yaml.Text(component.Class.FullName!)}, values: {Yaml.Map(component.Values)}}}")
                .ToList();
            if (lines.Count > 0) initialValues[name] = lines;
        }

        /// <summary>The YAML, from its top-level keys down.</summary>
        public IEnumerable<string> Lines()
        {
            ILookup<bool, ClassDefinition> definitions = Describe().ToLookup(definition => definition.IsBehaviour);
            return Section("behaviours", definitions[true].SelectMany(definition => definition.Lines))
                .Concat(Section("types", definitions[false].SelectMany(definition => definition.Lines)))
                .Concat(Section("initialValues", initialValues.SelectMany(entry => entry.Value.Prepend($"  {Yaml.Text(entry.Key)}:"))));
        }

        /// <summary>Names each class that has changed since the last export.</summary>
        public IEnumerable<string> Differences()
        {
            string exported = Files.Read(Files.Resolve(Asset)) ?? "", now = Facts(Describe());
            List<string> changes = ClassCheck.Changes(exported, now).Select(change => "class " + change).ToList();
            if (changes.Count == 0 && exported != now) changes.Add($"{Asset} is missing, or describes other classes");
            return changes;
        }

        /// <summary>Once the game files are written, this leaves the description for builds, and brings generated Go up to date.</summary>
        public void Finish(Settings settings)
        {
            string facts = Facts(Describe());
            if (facts.Length > 0 || File.Exists(Files.Resolve(Asset))) Files.WriteAsset(Asset, facts);
            foreach (string file in Directory.EnumerateFiles(settings.GamePath, GeneratedFile, SearchOption.AllDirectories).ToList())
            {
                try
                {
                    Log.Info(Cli.Generate(Cli.Require(settings), settings.GamePath, file));
                }
                catch (ExportException e)
                {
                    Log.Warning($"{file} was not generated again. {e.Message}");
                }
            }
        }

        [InitializeOnLoadMethod]
        public static void ServePlayMode() => ClassCheck.DescribeNow = DescribeNamed;

        private static string DescribeNamed(IEnumerable<string> names)
        {
            List<Type> all = ProjectTypes();
            var describer = new ClassDescriber(new ClassTypes(all));
            ILookup<string, Type> byName = all.ToLookup(type => type.FullName!);
            // A name that two assemblies have could be either's.
            foreach (Type type in names.Where(name => byName[name].Count() == 1).SelectMany(name => byName[name]))
            {
                if (type.IsSubclassOf(typeof(NetworkBehaviour))) describer.AddBehaviour(type);
                else if (IsMessage(type)) describer.AddType(type);
            }
            return Facts(describer.Definitions);
        }

        /// <summary>The types that a build will have, of the assemblies that know Mirror.</summary>
        private static List<Type> ProjectTypes()
        {
            var built = new HashSet<string?>(CompilationPipeline.GetAssemblies(AssembliesType.PlayerWithoutTestAssemblies).Select(assembly => assembly.name));
            string? mirror = typeof(NetworkBehaviour).Assembly.GetName().Name;
            return AppDomain.CurrentDomain.GetAssemblies()
                .Where(assembly => built.Contains(assembly.GetName().Name) && assembly.GetReferencedAssemblies().Any(reference => reference.Name == mirror))
                .SelectMany(assembly => assembly.GetTypes())
                .ToList();
        }

        private static bool IsMessage(Type type) => typeof(NetworkMessage).IsAssignableFrom(type) && !type.IsAbstract && !type.ContainsGenericParameters;

        private static string Facts(IEnumerable<ClassDefinition> definitions) => string.Concat(definitions.Select(definition => definition.Facts));

        private static IEnumerable<string> Section(string key, IEnumerable<string> lines)
        {
            List<string> body = lines.ToList();
            return body.Count > 0 ? body.Prepend(key + ":").Prepend("") : body;
        }

        private List<ClassDefinition> Describe()
        {
            var describer = new ClassDescriber(types);
            foreach (Type behaviour in behaviours) describer.AddBehaviour(behaviour);
            foreach (Type message in projectTypes.Where(type => IsMessage(type) && IsTheGames(type.Namespace ?? ""))) describer.AddType(message);
            List<ClassDefinition> definitions = describer.Definitions;
            if (definitions.GroupBy(definition => (definition.IsBehaviour, definition.Name)).FirstOrDefault(same => same.Count() > 1) is { } twice)
            {
                throw new ExportException($"Two assemblies have a type called {twice.Key.Name}, and they differ. Rename one.");
            }
            return definitions;
        }

        /// <summary>Most projects hold all of Mirror's examples. The messages of one count if the game has a component of it.</summary>
        private bool IsTheGames(string space)
        {
            if (space == "Mirror" || space == "GasMirror") return false;
            return !space.StartsWith("Mirror.", StringComparison.Ordinal) || behaviours.Any(behaviour => behaviour.Namespace == space);
        }
    }
}
