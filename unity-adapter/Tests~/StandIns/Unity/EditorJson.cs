#nullable disable
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;
using System.Xml.Linq;

namespace UnityEngine
{
    // Like Unity's, it sees only the writable public fields of serializable classes, and ignores other keys.
    public static partial class JsonUtility
    {
        public static string ToJson(object obj, bool prettyPrint) =>
            "{" + string.Join(prettyPrint ? ",\n" : ",", Fields(obj).Select(f => $"\"{f.Name}\": {Scalar(f.GetValue(obj))}")) + "}";

        public static T FromJson<T>(string json)
        {
            T result = Activator.CreateInstance<T>();
            FromJsonOverwrite(json, result);
            return result;
        }

        public static void FromJsonOverwrite(string json, object objectToOverwrite)
        {
            try
            {
                using XmlReader reader = JsonReaderWriterFactory.CreateJsonReader(Encoding.UTF8.GetBytes(json), XmlDictionaryReaderQuotas.Max);
                Fill(objectToOverwrite, XElement.Load(reader));
            }
            catch (XmlException e)
            {
                throw new ArgumentException("JSON parse error: " + e.Message);
            }
        }

        static FieldInfo[] Fields(object o) => o.GetType().GetFields().Where(f => o.GetType().IsSerializable && !f.IsInitOnly && !f.IsStatic).ToArray();

        static string Scalar(object value) => value is string text
            ? "\"" + text.Replace("\\", "\\\\").Replace("\"", "\\\"") + "\""
            : Convert.ToString(value, CultureInfo.InvariantCulture).ToLowerInvariant();

        static object Fill(object target, XElement json)
        {
            foreach (FieldInfo field in Fields(target))
                if (json.Element(field.Name) is XElement value) field.SetValue(target, Read(field.FieldType, value));
            return target;
        }

        static object Read(Type type, XElement json)
        {
            if (type.IsPrimitive || type == typeof(string)) return Convert.ChangeType(json.Value, type, CultureInfo.InvariantCulture);
            if (!type.IsArray) return Fill(Activator.CreateInstance(type), json);
            object[] items = json.Elements().Select(item => Read(type.GetElementType(), item)).ToArray();
            var array = Array.CreateInstance(type.GetElementType(), items.Length);
            items.CopyTo(array, 0);
            return array;
        }
    }
}
