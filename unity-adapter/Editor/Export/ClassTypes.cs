#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>Tells how Mirror writes a type: with a writer of its own, one of the project's, or one that the Weaver makes.</summary>
    internal sealed class ClassTypes
    {
        private static readonly Dictionary<Type, string> Keywords = new Dictionary<Type, string>
        {
            [typeof(bool)] = "bool", [typeof(byte)] = "byte", [typeof(sbyte)] = "sbyte", [typeof(char)] = "char",
            [typeof(short)] = "short", [typeof(ushort)] = "ushort", [typeof(int)] = "int", [typeof(uint)] = "uint",
            [typeof(long)] = "long", [typeof(ulong)] = "ulong", [typeof(float)] = "float", [typeof(double)] = "double",
            [typeof(decimal)] = "decimal", [typeof(string)] = "string",
        };

        /// <summary>Mirror's other types, with the members that it writes of those that are several numbers.</summary>
        private static readonly Dictionary<string, string> Stock = new Dictionary<string, string>
        {
            ["System.Guid"] = "", ["System.DateTime"] = "", ["System.Uri"] = "", ["System.Half"] = "_value",
            ["UnityEngine.GameObject"] = "", ["UnityEngine.Transform"] = "", ["Mirror.NetworkIdentity"] = "",
            ["UnityEngine.Vector2"] = "x y", ["UnityEngine.Vector3"] = "x y z", ["UnityEngine.Vector4"] = "x y z w",
            ["UnityEngine.Vector2Int"] = "x y", ["UnityEngine.Vector3Int"] = "x y z", ["UnityEngine.Quaternion"] = "x y z w",
            ["UnityEngine.Color"] = "r g b a", ["UnityEngine.Color32"] = "r g b a", ["UnityEngine.Rect"] = "x y width height",
            ["UnityEngine.Plane"] = "normal.x normal.y normal.z distance", ["UnityEngine.LayerMask"] = "value",
            ["UnityEngine.Ray"] = "origin.x origin.y origin.z direction.x direction.y direction.z",
            ["UnityEngine.Matrix4x4"] = "m00 m10 m20 m30 m01 m11 m21 m31 m02 m12 m22 m32 m03 m13 m23 m33",
        };

        private static readonly Dictionary<Type, string> Sequences = new Dictionary<Type, string>
        {
            [typeof(List<>)] = "List", [typeof(HashSet<>)] = "HashSet", [typeof(ArraySegment<>)] = "ArraySegment",
        };

        private readonly HashSet<Type> handWritten = new HashSet<Type>();

        public ClassTypes(IEnumerable<Type> projectTypes)
        {
            IEnumerable<MethodInfo> extensions = projectTypes
                .Where(type => type.IsAbstract && type.IsSealed && type != typeof(NetworkWriterExtensions))
                .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
                .Where(method => method.IsDefined(typeof(ExtensionAttribute)) && !method.IsGenericMethod && method.ReturnType == typeof(void));
            foreach (MethodInfo method in extensions)
            {
                ParameterInfo[] parameters = method.GetParameters();
                if (parameters.Length != 2 || parameters[0].ParameterType != typeof(NetworkWriter)) continue;
                // The Weaver keeps the first writer that it finds, and it looks at Mirror's first.
                Type written = parameters[1].ParameterType;
                if (!HasStockWriter(written) || method.IsDefined(typeof(WeaverPriorityAttribute))) handWritten.Add(written);
            }
        }

        public static bool IsBuiltIn(Type type) => Keywords.ContainsKey(type) || Stock.ContainsKey(type.FullName ?? "");

        public static string BuiltInName(Type type) => Keywords.TryGetValue(type, out string? keyword) ? keyword : type.FullName!;

        /// <summary>The paths of the numbers that a built-in type is made of. A simple one has none.</summary>
        public static string[] Parts(Type type) =>
            Stock.TryGetValue(type.FullName ?? "", out string? parts) ? parts.Split(' ', StringSplitOptions.RemoveEmptyEntries) : Array.Empty<string>();

        public static bool IsBehaviour(Type type) => typeof(NetworkBehaviour).IsAssignableFrom(type);

        /// <summary>The elements of an array, List, HashSet or ArraySegment, or null.</summary>
        public static Type? ElementOf(Type type) =>
            type.IsSZArray ? type.GetElementType() : Sequences.ContainsKey(ClassMembers.Definition(type)) ? type.GenericTypeArguments[0] : null;

        public static string SequenceName(Type type, string element) =>
            type.IsArray ? element + "[]" : $"{Sequences[ClassMembers.Definition(type)]}<{element}>";

        /// <summary>A type's name as the Weaver puts it in a signature, but with + before a nested type.</summary>
        public static string FullName(Type type)
        {
            if (type.IsSZArray) return FullName(type.GetElementType()!) + "[]";
            if (type.IsArray) return $"{FullName(type.GetElementType()!)}[{string.Join(",", Enumerable.Repeat("0...", type.GetArrayRank()))}]";
            if (!type.IsConstructedGenericType) return type.FullName ?? type.Name;
            return $"{type.GetGenericTypeDefinition().FullName}<{string.Join(",", type.GenericTypeArguments.Select(FullName))}>";
        }

        /// <summary>Whether only code knows the type's bytes. What the Weaver cannot write must have such code.</summary>
        public bool IsCustom(Type type)
        {
            if (handWritten.Contains(type)) return true;
            if (Nullable.GetUnderlyingType(type) is Type value) return !IsBuiltIn(value) || IsCustom(value);
            if (IsBuiltIn(type) || IsBehaviour(type) || type.IsEnum || ElementOf(type) != null) return false;
            bool isImage = type.FullName == "UnityEngine.Texture2D" || type.FullName == "UnityEngine.Sprite";
            return isImage || type.IsGenericType || type.IsGenericParameter || type.IsAbstract || type.HasElementType ||
                typeof(UnityEngine.Component).IsAssignableFrom(type);
        }

        public bool HoldsCustom(Type type) => HoldsCustom(type, new HashSet<Type>());

        private static bool HasStockWriter(Type type) =>
            IsBuiltIn(Nullable.GetUnderlyingType(type) ?? type) || type == typeof(byte[]) || type == typeof(ArraySegment<byte>) || type == typeof(NetworkBehaviour);

        private bool HoldsCustom(Type type, HashSet<Type> seen)
        {
            if (IsCustom(type)) return true;
            if (!seen.Add(type) || HasStockWriter(type) || IsBehaviour(type) || type.IsEnum) return false;
            if (ElementOf(type) is Type element) return HoldsCustom(element, seen);
            return ClassMembers.Sent(type).Any(member => HoldsCustom(member.Field.FieldType, seen));
        }
    }
}
