#nullable enable
using System;
using System.Collections.Generic;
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

        /// <summary>Returns a public field or property, or null if there is none.</summary>
        public static object? Member(object owner, string name) =>
            owner.GetType().GetField(name)?.GetValue(owner) ?? owner.GetType().GetProperty(name)?.GetValue(owner);
    }
}
