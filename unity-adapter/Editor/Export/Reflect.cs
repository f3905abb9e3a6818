#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace GasMirror.Editor
{
    /// <summary>For looking at classes by name, since a project may delete the parts of Mirror and Unity that it does not use.</summary>
    internal static class Reflect
    {
        public const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>A type, then those that it derives from.</summary>
        public static IEnumerable<Type> Lineage(Type type)
        {
            for (Type? part = type; part != null; part = part.BaseType) yield return part;
        }

        /// <summary>The full names of a type and of those that it derives from.</summary>
        public static IEnumerable<string> ClassNames(Type type) =>
            Lineage(type).Select(part => (part.IsGenericType ? part.GetGenericTypeDefinition() : part).FullName);

        public static bool Is(object value, string className) => ClassNames(value.GetType()).Contains(className);

        /// <summary>Whether it is of a class of the AI Navigation package, or of NavMeshComponents, which that was made from.</summary>
        public static bool IsNavigation(object value, string name) => Is(value, "Unity.AI.Navigation." + name) || Is(value, "UnityEngine.AI." + name);

        /// <summary>Returns a public field or property, or null if there is none.</summary>
        public static object? Member(object owner, string name) =>
            owner.GetType().GetField(name)?.GetValue(owner) ?? owner.GetType().GetProperty(name)?.GetValue(owner);
    }
}
