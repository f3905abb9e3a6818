#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>Writes what a component's SyncVars and collections hold. For a type's default, its methods return null.</summary>
    internal sealed class ClassValues
    {
        // The game files may nest 24 deep, and a value begins at the sixth.
        private const int MostDepth = 16;

        private readonly ClassTypes types;
        private readonly NetworkBehaviour component;

        public ClassValues(ClassTypes types, NetworkBehaviour component)
        {
            this.types = types;
            this.component = component;
        }

        /// <summary>An entry for each value that is not its type's default. One that needs a hand-written writer is left out.</summary>
        public IEnumerable<string> Entries()
        {
            if (ClassMembers.Lineage(component.GetType()).Any(ClassMembers.WritesOwnState)) yield break;
            foreach ((string name, FieldInfo field) in ClassMembers.State(component.GetType()))
            {
                bool isSyncVar = ClassMembers.IsSyncVar(field);
                Type[] held = isSyncVar ? new[] { field.FieldType } : ClassMembers.StockCollection(field.FieldType)!.GenericTypeArguments;
                if (held.Any(types.HoldsCustom)) continue;
                object? value = field.GetValue(component);
                string? text = isSyncVar ? Value(field.FieldType, value, 0) : Collection(held, (IEnumerable?)value);
                if (text != null) yield return $"{Yaml.Text(name)}: {text}";
            }
        }

        private static string List(IEnumerable<string?> items) => "[" + string.Join(", ", items.Select(item => item ?? "null")) + "]";

        private string? Collection(Type[] arguments, IEnumerable? collection)
        {
            List<object?> items = collection?.Cast<object?>().ToList() ?? new List<object?>();
            if (items.Count == 0) return null;
            if (arguments.Length == 1) return List(items.Select(item => Value(arguments[0], item, 1)));
            return List(items.Select(pair => List(new[] { Value(arguments[0], Member(pair!, "Key"), 2), Value(arguments[1], Member(pair!, "Value"), 2) })));
        }

        private string? Value(Type type, object? value, int depth)
        {
            // Other objects have no netId yet.
            if (value == null || value is UnityEngine.GameObject || value is UnityEngine.Component) return null;
            if (value is UnityEngine.Object asset && asset == null) return null;
            if (depth > MostDepth)
            {
                throw new ExportException($"{component.name}: a value of {component.GetType()} holds itself, or is nested more than {MostDepth} deep.");
            }
            if (Nullable.GetUnderlyingType(type) != null) return BuiltIn(value);
            // A game's struct may have an Equals that overlooks some fields.
            bool hasFields = !type.IsEnum && !ClassTypes.IsBuiltIn(type) && ClassTypes.ElementOf(type) == null;
            if (hasFields) return Fields(type, value, depth);
            if (type.IsValueType && value.Equals(Activator.CreateInstance(type))) return null;
            if (type.IsEnum) return ((Enum)value).ToString("D");
            if (ClassTypes.ElementOf(type) is Type element) return List(((IEnumerable)value).Cast<object?>().Select(item => Value(element, item, depth + 1)));
            return BuiltIn(value);
        }

        private string? Fields(Type type, object value, int depth)
        {
            List<string> entries = ClassMembers.Sent(type)
                .Select(member => (member.Name, Text: Value(member.Field.FieldType, member.Field.GetValue(value), depth + 1)))
                .Where(member => member.Text != null)
                .Select(member => $"{Yaml.Text(member.Name)}: {member.Text}")
                .ToList();
            return entries.Count > 0 || !type.IsValueType ? Yaml.Map(entries) : null;
        }

        private static string BuiltIn(object value)
        {
            object[] parts = ClassTypes.Parts(value.GetType()).Select(path => path.Split('.').Aggregate(value, (holder, name) => Member(holder, name)!)).ToArray();
            if (parts.Length > 1) return List(parts.Select(BuiltIn));
            // A LayerMask or a Half, of which Mirror sends 16 bits.
            if (parts.Length == 1) return BuiltIn((ushort)Convert.ToInt32(parts[0], CultureInfo.InvariantCulture));
            switch (value)
            {
                case bool flag: return flag ? "true" : "false";
                case char letter: return BuiltIn((ushort)letter);
                case float number: return number.ToString("R", CultureInfo.InvariantCulture);
                case double number: return number.ToString("R", CultureInfo.InvariantCulture);
                case DateTime date: return BuiltIn(date.Year < 100 ? 0 : date.ToOADate());
                case decimal number:
                    int[] words = decimal.GetBits(number);
                    return List(new[] { words[3], words[2], words[0], words[1] }.Select(word => BuiltIn(word)));
                default:
                    string text = Convert.ToString(value, CultureInfo.InvariantCulture)!;
                    return value.GetType().IsPrimitive ? text : Quote(text);
            }
        }

        private static object? Member(object holder, string name)
        {
            Type type = holder.GetType();
            return type.GetField(name, ClassMembers.Own) is FieldInfo field ? field.GetValue(holder) : type.GetProperty(name)!.GetValue(holder);
        }

        /// <summary>Escapes all that the loader might tidy: it composes accents, and changes unusual spaces.</summary>
        private static string Quote(string text)
        {
            bool lettersSurvive = !text.Any(char.IsSurrogate) && text.IsNormalized();
            return "\"" + Regex.Replace(text, @"[^ -~]|[""\\#]", match =>
                lettersSurvive && char.IsLetter(match.Value[0]) ? match.Value : "\\u" + ((int)match.Value[0]).ToString("x4", CultureInfo.InvariantCulture)) + "\"";
        }
    }
}
